// Says how saving stands, in the bar at the top of the editor.

const place = document.getElementById("saving");
const FAILURES = {
  away: "Not saved yet: the server is not answering.",
  ended: "Not saved yet: your session has ended.",
};

// `failure` is the last request's `NotSent`, and `isKept` whether the browser holds a copy.
export function showState(forms, failure, isKept) {
  const notes = forms.map((form) => form.note.dataset).filter((note) => note.reason);
  const fault = notes.find((note) => "isFault" in note);
  if (failure) {
    const kept = isKept ? "Your text is kept in this browser." : "Keep this page open.";
    show("bad", `${FAILURES[failure.kind] ?? `Not saved: ${failure.message}`} ${kept}`, failure.kind === "ended" ? signInLink() : null);
  } else if (forms.some((form) => form.isWaiting)) show("waiting", "Saving…");
  else if (fault) show("bad", `Not saved: ${fault.reason}`, document.querySelector(".conflict") && conflictButton());
  else if (formsWithFiles().length) show("warn", "The file that you chose is not uploaded yet.");
  else if (notes.length) show("waiting", "What you typed is kept, but not added yet.");
  else if (document.querySelector(".refusal.bad")) show("bad", "Not saved: see the message below.");
  else if (document.querySelector(".unsaved-text")) show("warn", "Some text is not saved: see below.");
  else show("good", "All changes saved");
}

export function formsWithFiles() {
  return [...document.querySelectorAll("form[data-uploads]")].filter((form) => form.querySelector("[type=file]").files.length);
}

// Shows text that an earlier page left and the server will not take, so that it can be copied.
export function showUndelivered(request, discard) {
  const notice = element("div", { className: "notice warn unsaved-text" });
  const button = element("button", { type: "button", className: "link", textContent: "Discard it" });
  button.addEventListener("click", () => {
    if (!confirm("Discard this text for good?")) return;
    discard();
    notice.remove();
  });
  notice.append(
    element("p", { textContent: "This browser holds text of yours that could not be sent. Reload the page to try again, or copy it from here." }),
    ...Object.values(request.texts).map((textContent) => element("pre", { className: "output", tabIndex: 0, textContent })),
    button,
  );
  document.getElementById("editor").after(notice);
}

function signInLink() {
  return element("a", { href: place.parentElement.dataset.signIn, target: "_blank", textContent: "Sign in in a new tab" });
}

function conflictButton() {
  const button = element("button", { type: "button", className: "link", textContent: "Compare" });
  button.addEventListener("click", () => document.querySelector(".conflict button")?.focus());
  return button;
}

function show(tone, words, action = null) {
  if (place.title === words) return; // or a screen reader would say it again
  const icon = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  icon.setAttribute("class", `icon ${tone}`);
  icon.setAttribute("viewBox", "0 0 16 16");
  icon.ariaHidden = "true";
  icon.appendChild(document.createElementNS(icon.namespaceURI, "use")).setAttribute("href", `#icon-${tone}`);
  place.replaceChildren(icon, element("span", { textContent: words }));
  if (action) place.append(action);
  place.title = words;
  place.dataset.tone = tone;
}

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}
