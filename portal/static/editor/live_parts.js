// Brings the parts of the page up to date that saving may change: templates/authoring/typed.html.

let isPointerDown = false;
const waiting = [];

// Puts in the parts of an answer, those of one form among them.
export function showParts(parts, form) {
  waiting.push([parts, form]);
  // A button that is replaced between the press and the release would lose its click.
  if (!isPointerDown) showWaiting();
}

export function showWaiting() {
  for (const [parts, form] of waiting.splice(0)) {
    for (const part of parts.querySelectorAll("[data-live]")) replace(document.getElementById(part.id), part);
    const holder = form.closest("[data-table]") ?? form;
    for (const selector of ["[data-note]", "[data-summary]", "[data-head]"]) {
      replace(holder.querySelector(selector), parts.querySelector(selector));
    }
    // The buttons that remove a dataset's files go by its name.
    for (const field of holder.querySelectorAll("[name=dataset]")) field.value = holder.querySelector("[data-head] h2").textContent;
    document.dispatchEvent(new Event("editor:shown"));
  }
}

function replace(old, part) {
  if (!old || !part || old.isEqualNode(part)) return;
  const focused = old.contains(document.activeElement) ? document.activeElement.id : "";
  old.replaceWith(document.importNode(part, true));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

// Opens the folds round the field that the address names, and puts the cursor there.
function goToNamedField() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target?.closest("[data-form], #new")) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target.scrollIntoView();
  if (target.matches("input, select, textarea")) target.focus({ preventScroll: true });
}

document.addEventListener("pointerdown", (event) => (isPointerDown = event.target.closest("a, button, summary") !== null));
for (const type of ["pointerup", "pointercancel", "keydown"]) {
  document.addEventListener(type, () => {
    isPointerDown = false;
    setTimeout(showWaiting);
  });
}
addEventListener("hashchange", goToNamedField);
goToNamedField();
