// The page on which code is edited and tried. It keeps what is typed in the browser, so that a
// reload, a closed tab or an ended session loses nothing.

(() => {
  const PREFIX = "mapgrade:tryouts:";
  const KEPT_MS = 7 * 24 * 3600 * 1000;
  const form = document.getElementById("workbench");
  const boxes = [...form.querySelectorAll("textarea[data-kept]")];
  const notSent = document.getElementById("not-sent");
  const run = document.getElementById("run");
  const keyOf = (box) => `${PREFIX}${box.dataset.kept}:${box.name}`;
  const groupOf = (box) => box.name.split(":")[0];

  // Storage may be full, or turned off.
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      document.getElementById("not-kept").hidden = false;
    }
  }

  function keep(box) {
    withStorage((storage) => storage.setItem(keyOf(box), JSON.stringify({ text: box.value, at: Date.now() })));
  }

  function restore(storage) {
    for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX))) {
      if (JSON.parse(storage[key]).at < Date.now() - KEPT_MS) storage.removeItem(key);
    }
    for (const box of boxes) {
      const text = JSON.parse(storage.getItem(keyOf(box)))?.text ?? box.value;
      if (text === box.value) continue;
      box.value = text;
      codeEditor.refresh(box);
      form.querySelector(`[data-restored=${groupOf(box)}]`).hidden = false;
    }
  }

  // Goes back to what the server has, by drawing the page again.
  function forget({ forget: group, question }) {
    if (!confirm(question)) return;
    withStorage((storage) => boxes.filter((box) => groupOf(box) === group).forEach((box) => storage.removeItem(keyOf(box))));
    location.replace(form.getAttribute("action"));
  }

  // Puts the caret where an address of this page points, and says whether it points at a line.
  function goTo(address) {
    const box = document.getElementById(decodeURIComponent(address.hash.slice(1)));
    const line = Number(new URLSearchParams(address.search).get("line"));
    if (!line || !boxes.includes(box)) return false;
    codeEditor.goToLine(box, line);
    return true;
  }

  // A script's form gets no content back when its session has ended.
  function sayNotSent(status) {
    const reason = [204, 403].includes(status)
      ? "Your session has ended. Reload this page and sign in."
      : "The server did not take the tryout. Press Run again in a moment.";
    notSent.textContent = `${reason} Your edits are kept in this browser.`;
    notSent.hidden = false;
  }

  form.addEventListener("input", ({ target }) => {
    if (boxes.includes(target)) keep(target);
    if (boxes.includes(target) && groupOf(target) === "lines") form.querySelector("[data-forget=lines]").hidden = false;
    form.querySelector("#tryout:has(.card)")?.classList.add("outdated");
  });
  // What this tab sends is what a refusal must show, whatever another tab has kept since.
  form.addEventListener("submit", () => {
    withStorage((storage) => boxes.filter((box) => keyOf(box) in storage).forEach(keep));
  });
  form.addEventListener("click", (event) => {
    if (event.target.dataset.forget) forget(event.target.dataset);
    const link = event.target.closest("#tryout a, #found a");
    if (link && goTo(link)) event.preventDefault();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run?.click();
  });
  run?.addEventListener("htmx:afterRequest", ({ detail }) => {
    notSent.hidden = true;
    if (detail.xhr.status !== 200) sayNotSent(detail.xhr.status);
    document.getElementById("answer").scrollIntoView({ block: "nearest" });
  });
  if (run && matchMedia("(pointer: fine)").matches) document.getElementById("run-keys").hidden = false;

  withStorage(restore);
  // After the browser's own jump to the box, which would take the caret's place.
  addEventListener("load", () => setTimeout(goTo, 0, location));
})();
