// Conveniences only: every form works without this file.

// As the server tells them apart. A dropped folder may hold large data, which is only named.
const SCRIPT = /\.py3?(\.txt)?\s*$|^(mapper|reducer|combiner)[\d_ ()-]*(\.txt)?$/i;
const ARCHIVE = /\.(zip|tar|tgz|tbz2?|txz)$|\.tar[^/]*\.(gz|bz2|xz)$/i;
const CLUTTER = /^(\.|(__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)$)/;
const PACKAGES = /^(venv|site-packages)$/;
const MOST_NAMES_SHOWN = 5;
const MOST_NAMES_SENT = 1000;

async function entriesOf(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return entries;
    entries.push(...batch);
  }
}

// Each file below a folder by its path. What is not entered or cannot be read has no entry.
async function* walk(folder, isTop = true) {
  const path = `${folder.fullPath.slice(1)}/`;
  const entries = await entriesOf(folder).catch(() => null);
  const holdsPackages = PACKAGES.test(folder.name) || entries?.some((each) => each.name === "pyvenv.cfg");
  if (!entries || (holdsPackages && !isTop)) return yield [path, null];
  for (const entry of entries.filter((each) => !CLUTTER.test(each.name))) {
    if (entry.isDirectory) yield* walk(entry, false);
    else yield [path + entry.name, entry];
  }
}

function enhanceUpload(form) {
  const input = form.querySelector("input[type=file]");
  const zone = form.querySelector(".drop");
  const list = form.querySelector(".picked");
  const limit = Number(form.dataset.maxBytes);
  // Files add up, so that a mapper and a reducer can be dropped one after the other.
  const picked = new Map();
  const leftOut = new Set();
  const note = form.querySelector(".left-out");

  function show() {
    const transfer = new DataTransfer();
    list.replaceChildren();
    let size = 0;
    for (const [path, file] of picked) {
      transfer.items.add(new File([file], path));
      size += file.size;
      const item = list.appendChild(document.createElement("li"));
      item.appendChild(document.createElement("span")).textContent = path;
      const remove = item.appendChild(document.createElement("button"));
      Object.assign(remove, { type: "button", className: "link", textContent: "Remove" });
      remove.setAttribute("aria-label", `Remove ${path}`);
      remove.addEventListener("click", () => {
        picked.delete(path);
        show();
      });
    }
    input.files = transfer.files;
    showLeftOut();
    input.setCustomValidity(size > limit ? `That is over ${limit / 2 ** 20} MB. Send only the scripts.` : "");
  }

  function showLeftOut() {
    // What looks like code comes first, so that a folder of data does not hide it.
    const isCode = (path) => /(map|reduc|combin)[^/]*$|\.ipynb$/i.test(path);
    const names = [...leftOut].sort((a, b) => isCode(b) - isCode(a));
    const more = names.length > MOST_NAMES_SHOWN ? ` and ${names.length - MOST_NAMES_SHOWN} more` : "";
    note.textContent = `Not sent: ${names.slice(0, MOST_NAMES_SHOWN).join(", ")}${more}. Only Python scripts (.py) are graded.`;
    note.hidden = !names.length;
    form.elements.left_out.value = names.slice(0, MOST_NAMES_SENT).join("\n");
  }

  // stage1/mapper.py and stage2/mapper.py arrive under one name, so neither replaces the other.
  function add(name, file) {
    const differs = (other) => other.size !== file.size || other.lastModified !== file.lastModified;
    let path = name;
    for (let copy = 2; picked.has(path) && differs(picked.get(path)); copy++) path = `upload ${copy}/${name}`;
    picked.set(path, file);
  }

  async function addFolder(folder) {
    const found = [];
    for await (const each of walk(folder)) found.push(each);
    // Beside scripts, an archive is most likely data or an older version.
    const wanted = found.some(([, entry]) => entry && SCRIPT.test(entry.name)) ? SCRIPT : ARCHIVE;
    for (const [path, entry] of found) {
      const isWanted = entry && wanted.test(entry.name);
      const file = isWanted && (await new Promise((done) => entry.file(done, () => done(null))));
      if (file) add(path, file);
      else leftOut.add(path);
    }
  }

  input.addEventListener("change", () => {
    for (const file of input.files) add(file.name, file);
    show();
  });
  // Anywhere on the page: a near miss would otherwise open the file in place of the portal.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
      if (entry?.isDirectory) await addFolder(entry);
      else add(file.name, file);
    }
    show();
  });

  // A double click must not submit twice.
  const button = form.querySelector("button.primary");
  form.addEventListener("submit", () => (button.disabled = true));
  const isClosed = button.hasAttribute("disabled");
  window.addEventListener("pageshow", () => (button.disabled = isClosed));
}

document.querySelectorAll("form[data-max-bytes]").forEach(enhanceUpload);

for (const select of document.querySelectorAll("select[data-own-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// The page stays, with its file still chosen, and takes the reason from the page that came back.
function showRefusal(form, answer) {
  const reason = answer?.querySelector("[role=alert]") ?? answer?.querySelector("main p");
  const alert = form.appendChild(document.createElement("div"));
  alert.className = "notice bad refusal";
  alert.setAttribute("role", "alert");
  if (reason) alert.append(...reason.childNodes);
  else alert.textContent = "The upload broke off. Send it again: it will not be taken twice.";
  // A new token or stamp is what lets the next try through.
  for (const field of reason?.closest("form")?.querySelectorAll("input[type=hidden]") ?? []) {
    if (form.elements[field.name]) form.elements[field.name].value = field.value;
  }
}

// A link or a token is shown only to the first click, so the second must not replace its answer.
const SECOND_CLICK_MS = 1500;
let lastSent = null;
document.addEventListener("submit", (event) => {
  if (lastSent?.form === event.target && event.timeStamp - lastSent.at < SECOND_CLICK_MS) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
});

// Large uploads go by XMLHttpRequest, which alone can report how far they have got.
document.addEventListener("submit", (event) => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!("progress" in form.dataset)) {
    lastSent = { form, at: event.timeStamp };
    return;
  }
  event.preventDefault();
  form.querySelector("[role=alert]")?.remove();
  const bar = form.appendChild(document.createElement("progress"));
  bar.setAttribute("aria-label", "Upload");
  const request = new XMLHttpRequest();
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    // With no value, the bar shows that the server is still storing the file.
    if (loaded < total) bar.value = loaded / total;
    else bar.removeAttribute("value");
  });
  request.addEventListener("loadend", () => {
    if (request.status === 200) return location.assign(request.responseURL);
    showRefusal(form, request.response);
    bar.remove();
    form.querySelector("button").disabled = false;
  });
  request.open("POST", form.getAttribute("action"));
  // So that the page after the redirect keeps its message for when it is really shown.
  request.setRequestHeader("X-Requested-With", "XMLHttpRequest");
  request.responseType = "document";
  request.send(new FormData(form));
  form.querySelector("button").disabled = true;
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape" && event.target.ariaKeyShortcuts) event.target.blur();
    return;
  }
  const control = [...document.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === event.key);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
});
