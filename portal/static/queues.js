// Keeps the page of queues' refreshing out of its reader's way. A refresh changes the page in
// place, so focus and scrolling stay.

const queues = document.getElementById("queues");
const keepRefreshing = document.getElementById("keep-refreshing");
let isPressing = false;
let isLeaving = false;

// A button that moved while it was pressed would lose its click, or give it to another.
function isBusy() {
  const selection = getSelection();
  const isSelecting = !selection.isCollapsed && queues.contains(selection.anchorNode);
  return isPressing || isLeaving || isSelecting || !keepRefreshing.checked;
}

// What the reader has unfolded stays so.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

// After a refusal, the page is drawn without its polling.
keepRefreshing.parentElement.hidden = !queues.hasAttribute("hx-get");
queues.addEventListener("pointerdown", () => (isPressing = true));
for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(name, () => (isPressing = false));
}
queues.addEventListener("submit", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));
queues.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden || !keepRefreshing.checked) event.preventDefault();
});
queues.addEventListener("htmx:beforeSwap", (event) => {
  if (isBusy()) event.detail.shouldSwap = false;
});
