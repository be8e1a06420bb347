// Conveniences for every page. Each form works without this file.

// Chooses the browser's time zone in a list that asks for it.
function chooseOwnZone(select) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

const SECOND_CLICK_MS = 1500;
let lastSent = null;

// Handles a form that is being sent: `data-confirm` asks first, and a second click is dropped.
function onSubmit(event) {
  const form = event.target;
  // A link or a token is shown only to the first click, so the second must not replace its answer.
  if (lastSent?.form === form && event.timeStamp - lastSent.at < SECOND_CLICK_MS) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
  } else if (!("progress" in form.dataset)) {
    lastSent = { form, at: event.timeStamp };
  }
}

// The browser may hold code that was being edited, and the next person must not find it.
function forgetOnSigningOut(event) {
  if (event.defaultPrevented || event.target.getAttribute("action") !== "/sign-out") return;
  // As the page goes, so that it comes after whatever saves at that moment.
  window.addEventListener("pagehide", () => {
    localStorage.clear();
    sessionStorage.clear();
  });
}

// Presses the control whose `aria-keyshortcuts` is the key. Escape leaves a field that has one.
function onKeyDown(event) {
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
}

document.querySelectorAll("select[data-own-zone]").forEach(chooseOwnZone);
document.addEventListener("submit", onSubmit);
document.addEventListener("submit", forgetOnSigningOut);
document.addEventListener("keydown", onKeyDown);
