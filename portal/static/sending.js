// Sends each form that has `data-progress` with a progress bar, and without leaving its page, so
// that whatever goes wrong, its files stay chosen. Only XMLHttpRequest reports an upload's progress.

const STALLED_MS = 45000;
const SIGN_IN = "/sign-in";
const KEPT = "Your files are still chosen.";
const TRY_AGAIN = `${KEPT} Send them again in a moment: they will not be taken twice.`;

const beingSent = new WeakSet();
const askedToSignIn = new WeakSet();

// Gives the finished request. Its status is 0 if the connection failed or stalled.
function post(form, submitter, bar) {
  const request = new XMLHttpRequest();
  let stall;
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    clearTimeout(stall);
    if (loaded < total) {
      bar.value = loaded / total;
      stall = setTimeout(() => request.abort(), STALLED_MS);
    } else {
      bar.removeAttribute("value"); // shows that the server is still storing the files
    }
  });
  request.open("POST", submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href);
  // So that the page after the redirect keeps its message for when it is really shown.
  request.setRequestHeader("X-Requested-With", "XMLHttpRequest");
  request.responseType = "document";
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  request.send(fields);
  return new Promise((done) => request.addEventListener("loadend", () => done(request)));
}

function hasSessionEnded(request) {
  return request.status === 401 || (request.status === 200 && new URL(request.responseURL).pathname === SIGN_IN);
}

// Takes over the hidden fields of the page that refused: a new token or stamp lets the next try through.
function renewFields(form, answer) {
  const refused = answer?.querySelector("[role=alert]")?.closest("form");
  for (const { name, value } of refused?.querySelectorAll("input[type=hidden]") ?? []) {
    if (value && form.elements[name]) form.elements[name].value = value;
  }
}

function isSamePerson(answer) {
  const nameIn = (page) => page?.querySelector(".own-name")?.textContent;
  return nameIn(answer) === nameIn(document);
}

// Gives the words and elements that say why the form was not taken, and what to do.
function reasonFor(request) {
  if (hasSessionEnded(request)) {
    const link = Object.assign(document.createElement("a"), { href: SIGN_IN, target: "_blank", textContent: "Sign in again in a new tab" });
    return [`Your session has ended, so nothing was taken. ${KEPT} `, link, ", then come back and send them."];
  }
  const said = request.response?.querySelector("[role=alert]") ?? request.response?.querySelector("main p");
  if (said) return [...said.childNodes, request.status >= 500 ? ` ${KEPT}` : ""];
  if (request.status === 413) return ["The server does not take an upload of this size. Remove some files."];
  return [request.status ? `The server is away (error ${request.status}). ${TRY_AGAIN}` : `The upload broke off. ${TRY_AGAIN}`];
}

function showRefusal(form, button, request) {
  const alert = Object.assign(document.createElement("div"), { className: "notice bad refusal", tabIndex: -1 });
  alert.setAttribute("role", "alert");
  alert.appendChild(document.createElement("p")).append(...reasonFor(request));
  if (button?.parentElement === form) button.before(alert);
  else form.append(alert);
  alert.focus();
}

async function send(form, submitter) {
  const button = submitter ?? form.querySelector("button:not([type=button])");
  for (const alert of form.querySelectorAll("[role=alert]")) alert.remove();
  const bar = form.appendChild(Object.assign(document.createElement("progress"), { ariaLabel: "Upload" }));
  const ready = () => {
    bar.remove();
    button?.removeAttribute("disabled");
    beingSent.delete(form);
  };
  beingSent.add(form);
  button?.setAttribute("disabled", "");
  let request = await post(form, submitter, bar);
  renewFields(form, request.response);
  // They signed in again as they were asked to, which made the page's token a stale one.
  if (request.status === 403 && askedToSignIn.delete(form) && isSamePerson(request.response)) {
    request = await post(form, submitter, bar);
  }
  if (hasSessionEnded(request)) {
    askedToSignIn.add(form);
  } else if (request.status === 200) {
    window.addEventListener("pageshow", ready, { once: true }); // for Back
    location.assign(request.responseURL);
    return;
  }
  ready();
  showRefusal(form, button, request);
}

// On the window, so that whatever asks a question first has had its turn.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !("progress" in form.dataset)) return;
  event.preventDefault();
  if (!beingSent.has(form)) send(form, event.submitter);
});
