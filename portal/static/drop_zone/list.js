// Draws the list of a drop zone's files.

const MAX_LISTED = 200;
const MAX_NAMES_SHOWN = 5;

export function sizeInWords(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  const [unit, size] = [["GB", 2 ** 30], ["MB", 2 ** 20], ["KB", 2 ** 10]].find(([, size]) => bytes >= size);
  return `${Number((bytes / size).toFixed(1))} ${unit}`;
}

export function someOf(paths) {
  const more = paths.length > MAX_NAMES_SHOWN ? ` and ${paths.length - MAX_NAMES_SHOWN} more` : "";
  return paths.slice(0, MAX_NAMES_SHOWN).join(", ") + more;
}

function element(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

function action(text, label, onClick) {
  const button = element("button", { type: "button", className: "link", textContent: text, ariaLabel: label });
  button.addEventListener("click", onClick);
  return button;
}

function remarkOn(picked) {
  if (picked.isStale) return "Changed since you chose it. Choose it again.";
  const size = sizeInWords(picked.sent.size);
  return picked.isReplacement ? `${size}, replaces the earlier copy` : size;
}

function lineOf(path, picked, actions) {
  const name = element("span", { className: "name" });
  // A long path breaks after a slash, and not within a name.
  for (const part of path.match(/[^/]*\/?/g)) name.append(part, element("wbr"));
  const about = element("div");
  about.append(name, element("small", { textContent: remarkOn(picked) }));
  const line = element("li", { className: picked.isStale ? "stale" : "" });
  line.append(about);
  if (picked.displaced) line.append(action("Keep both", `Keep both files named ${path}`, () => actions.keepBoth(path)));
  line.append(action("Remove", `Remove ${path}`, () => actions.remove(path)));
  return line;
}

// Shows the files, each with its buttons. `actions` has `remove(path)` and `keepBoth(path)`.
export function drawList(zone, picked, actions) {
  const count = picked.byPath.size;
  const lines = [...picked.byPath].slice(0, MAX_LISTED).map(([path, each]) => lineOf(path, each, actions));
  if (count > MAX_LISTED) lines.push(element("li", { className: "muted", textContent: `and ${count - MAX_LISTED} more` }));
  zone.querySelector(".picked").replaceChildren(...lines);
  zone.querySelector(".picked-total").hidden = count < 2;
  zone.querySelector(".picked-total span").textContent = `${count} files, ${sizeInWords(picked.size)}`;
}
