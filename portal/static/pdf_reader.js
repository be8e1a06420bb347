// The <pdf-reader> element: draws a PDF's pages with pdf.js, as pictures with selectable text.
// A PDF's scripts, forms and links are not loaded, and the page's own policy holds throughout.

const VENDOR = new URL("vendor/pdfjs-6.5.438/", import.meta.url).href;
const MAX_PAGES = 300;
const MAX_PIXELS = 12_000_000;
const ZOOMS = [0.6, 0.8, 1, 1.25, 1.6, 2, 3];
const RESIZE_PAUSE_MS = 150;

async function loadLibrary() {
  const pdfjs = await import(`${VENDOR}pdf.min.mjs`);
  pdfjs.GlobalWorkerOptions.workerSrc = `${VENDOR}pdf.worker.min.mjs`;
  return pdfjs;
}

// Gives pdf.js the two fonts of symbols that a PDF may leave out. Told their address, it would also
// link to fonts for text, which the policy forbids. The reader's own fonts stand in for those.
class SymbolFonts {
  async fetch({ filename }) {
    const answer = await fetch(VENDOR + encodeURIComponent(filename));
    if (!answer.ok) throw new Error(`${filename} is not bundled.`);
    return new Uint8Array(await answer.arrayBuffer());
  }
}

function whyNotShown(error) {
  if (error.name === "PasswordException") return "This PDF needs a password, so it cannot be shown or marked here.";
  if (error.name === "InvalidPDFException") return "This PDF is damaged, so it cannot be shown. Download it to try it in another program.";
  return "The PDF could not be loaded. Reload the page, or download it.";
}

class PdfReader extends HTMLElement {
  #pdfjs;
  #loading;
  #document;
  #observers = [];
  #near = new Set();
  #drawings = new Map();
  #zoom = ZOOMS.indexOf(1);

  connectedCallback() {
    this.status = this.querySelector("[role=status]");
    this.sheets = this.querySelector(".pdf-pages");
    this.status.textContent = "Loading the PDF…";
    for (const button of this.querySelectorAll("[data-zoom]")) {
      button.onclick = () => this.#zoomBy(Number(button.dataset.zoom));
    }
    this.#open().catch((error) => {
      this.status.textContent = whyNotShown(error);
    });
  }

  disconnectedCallback() {
    this.#observers.forEach((observer) => observer.disconnect());
    this.#loading?.destroy();
  }

  async #open() {
    this.#pdfjs = await loadLibrary();
    if (!this.isConnected) return;
    this.#loading = this.#pdfjs.getDocument({
      url: this.getAttribute("src"),
      disableRange: true,
      // The policy forbids WebAssembly, so scanned pictures are decoded by the scripts in VENDOR.
      useWasm: false,
      wasmUrl: VENDOR,
      BinaryDataFactory: SymbolFonts,
    });
    this.#document = await this.#loading.promise;
    const count = this.#document.numPages;
    const { width, height } = (await this.#document.getPage(1)).getViewport({ scale: 1 });
    this.sheets.replaceChildren();
    for (let number = 1; number <= Math.min(count, MAX_PAGES); number++) {
      const sheet = this.sheets.appendChild(document.createElement("div"));
      sheet.className = "pdf-page";
      sheet.dataset.number = number;
      sheet.style.aspectRatio = `${width} / ${height}`;
    }
    const rest = count > MAX_PAGES ? `. Download it for those after page ${MAX_PAGES}` : "";
    this.status.textContent = `${count} ${count === 1 ? "page" : "pages"}${rest}`;
    this.querySelectorAll("[hidden]").forEach((each) => (each.hidden = false));
    this.#watch();
  }

  // Only pages in or near the view hold a picture, since each takes megabytes.
  #watch() {
    const nearness = new IntersectionObserver(
      (entries) => entries.forEach((entry) => this.#setNear(entry.target, entry.isIntersecting)),
      { root: this.sheets, rootMargin: "150% 0px" },
    );
    for (const sheet of this.sheets.children) nearness.observe(sheet);
    let pause;
    const size = new ResizeObserver(() => {
      clearTimeout(pause);
      pause = setTimeout(() => this.#near.forEach((sheet) => this.#draw(sheet)), RESIZE_PAUSE_MS);
    });
    size.observe(this.sheets.firstElementChild);
    this.#observers = [nearness, size];
  }

  #setNear(sheet, isNear) {
    if (isNear) {
      this.#near.add(sheet);
      this.#draw(sheet);
    } else {
      this.#near.delete(sheet);
      this.#drawings.delete(sheet);
      sheet.querySelector("canvas")?.remove();
    }
  }

  async #draw(sheet) {
    const drawing = { width: sheet.clientWidth };
    if (!drawing.width || this.#drawings.get(sheet)?.width === drawing.width) return;
    this.#drawings.set(sheet, drawing);
    try {
      const page = await this.#document.getPage(Number(sheet.dataset.number));
      const viewport = page.getViewport({ scale: drawing.width / page.getViewport({ scale: 1 }).width });
      sheet.style.aspectRatio = `${viewport.width} / ${viewport.height}`;
      const layers = [await this.#picture(page, viewport), await this.#text(page, viewport)];
      if (this.#drawings.get(sheet) === drawing) sheet.replaceChildren(...layers);
    } catch {
      const words = `Page ${sheet.dataset.number} could not be drawn. Download the PDF to read it.`;
      sheet.replaceChildren(Object.assign(document.createElement("p"), { className: "padded", textContent: words }));
    }
  }

  async #picture(page, viewport) {
    const density = Math.min(Math.max(devicePixelRatio, 1.5), Math.sqrt(MAX_PIXELS / (viewport.width * viewport.height)));
    const sharp = page.getViewport({ scale: viewport.scale * density });
    const canvas = Object.assign(document.createElement("canvas"), { width: sharp.width, height: sharp.height });
    await page.render({ canvas, viewport: sharp }).promise;
    return canvas;
  }

  async #text(page, viewport) {
    const container = Object.assign(document.createElement("div"), { className: "pdf-text" });
    container.style.setProperty("--total-scale-factor", viewport.scale * page.userUnit);
    await new this.#pdfjs.TextLayer({ textContentSource: page.streamTextContent(), container, viewport }).render();
    return container;
  }

  #zoomBy(steps) {
    const place = this.sheets.scrollTop / this.sheets.scrollHeight;
    this.#zoom = Math.min(Math.max(this.#zoom + steps, 0), ZOOMS.length - 1);
    this.sheets.style.setProperty("--zoom", ZOOMS[this.#zoom]);
    this.sheets.scrollTop = place * this.sheets.scrollHeight;
  }
}

customElements.define("pdf-reader", PdfReader);
