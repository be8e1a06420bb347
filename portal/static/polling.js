// Says when the server stops answering an element that polls it, and takes that back when it does
// again. The notices are in templates/polling.html.

const ANSWER_MS = 20000;
// A whole class's pages must not fall upon a server that is starting.
const PAUSE_MS = 2000;

let pausedUntil = 0;

function isPoll({ detail }) {
  const config = detail.requestConfig ?? detail;
  return config.verb === "get" && /\bevery\b/.test(config.elt.getAttribute("hx-trigger") ?? "");
}

function troubleWith(request) {
  if (request.getResponseHeader("HX-Refresh")) return "signed-out";
  if (request.status === 403 || request.status === 404) return "gone";
  return request.status === 0 || request.status >= 400 ? "away" : "";
}

function show(trouble) {
  pausedUntil = trouble ? performance.now() + PAUSE_MS : 0;
  for (const notice of document.querySelectorAll("[data-polling-trouble]")) {
    notice.hidden = notice.dataset.pollingTrouble !== trouble;
  }
}

function onPoll(name, handle) {
  document.addEventListener(name, (event) => isPoll(event) && handle(event));
}

onPoll("htmx:configRequest", (event) => {
  event.detail.timeout = ANSWER_MS;
  if (performance.now() < pausedUntil) event.preventDefault();
});
onPoll("htmx:beforeOnLoad", (event) => {
  const trouble = troubleWith(event.detail.xhr);
  show(trouble);
  // Left to htmx, an ended session would reload the page, and lose what was typed into it.
  if (trouble) event.preventDefault();
});
onPoll("htmx:sendError", () => show("away"));
onPoll("htmx:timeout", () => show("away"));
