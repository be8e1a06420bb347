// Keeps each request that saves typing in the browser until the server has answered it. So text
// outlives a closed tab, an ended session and a server that is away.

const PREFIX = "mapgrade-typing:";
const KEPT_MS = 30 * 24 * 3600 * 1000;

export class Outbox {
  // `owner` names the person and the problem, so that nobody else's page sends this text.
  constructor(owner) {
    this.prefix = `${PREFIX}${owner}:`;
  }

  // Gives whether it could be kept. Storage may be full, or switched off.
  keep(request) {
    try {
      localStorage.setItem(this.prefix + request.writer, JSON.stringify({ at: Date.now(), request }));
      return true;
    } catch {
      return false;
    }
  }

  // Forgets a request, unless a later one of its form has taken its place.
  forget(request) {
    const key = this.prefix + request.writer;
    if (read(key)?.request.sequence <= request.sequence) localStorage.removeItem(key);
  }

  // Gives the requests that earlier pages left, oldest first, and deletes everybody's very old ones.
  waiting() {
    const found = [];
    for (const key of storedKeys()) {
      const kept = read(key);
      if (!kept || Date.now() - kept.at > KEPT_MS) localStorage.removeItem(key);
      else if (key.startsWith(this.prefix)) found.push(kept);
    }
    return found.sort((one, other) => one.at - other.at).map((kept) => kept.request);
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}
