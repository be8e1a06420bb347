// Conveniences for every page. Each form works without this file.

// Chooses the browser's time zone in a list that asks for it.
function chooseOwnZone(select) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// Shows why an upload was refused, from the page that came back. The file stays chosen.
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

// Sends a form with a progress bar. Only XMLHttpRequest can report how far an upload has got.
function sendWithProgress(form) {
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
    if (request.status === 200) {
      location.assign(request.responseURL);
      return;
    }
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
}

const SECOND_CLICK_MS = 1500;
let lastSent = null;

// Handles a form that is being sent: `data-confirm` asks first, and `data-progress` shows a bar.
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
  } else if ("progress" in form.dataset) {
    event.preventDefault();
    sendWithProgress(form);
  } else {
    lastSent = { form, at: event.timeStamp };
  }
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
document.addEventListener("keydown", onKeyDown);
