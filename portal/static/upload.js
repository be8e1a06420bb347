// Lets a student drop files and folders on the upload form, which also works without this file.
// A folder may hold large data, so only what the server would use is sent, and the rest is named.
// The limits and patterns are the server's: see portal/submissions/upload_form.py.

const MAX_NAMES_SHOWN = 5;
const LARGE_NOTEBOOK = 2 ** 20;

// Makes the tests that tell what a file or folder is from its name.
function nameTests(settings) {
  const asItIs = (pattern) => (name) => new RegExp(pattern).test(name);
  const inAnyCase = (pattern) => (name) => new RegExp(pattern).test(name.trim().toLowerCase());
  return {
    isScript: inAnyCase(settings.script),
    isBuildFile: inAnyCase(settings.buildFile),
    isArchive: inAnyCase(settings.archive),
    isLikelyCode: inAnyCase(settings.likelyCode),
    isClutter: asItIs(settings.clutter),
    isPackageFolder: asItIs(settings.packageFolder),
    isEnvironmentFile: asItIs(settings.environmentFile),
  };
}

// Lists what a folder holds. A browser gives it in batches.
async function entriesOf(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return entries;
    entries.push(...batch);
  }
}

// Opens a folder's entry as a File, or gives null if it cannot be read.
function fileOf(entry) {
  return new Promise((done) => entry.file(done, () => done(null)));
}

// Drops the outputs of a large notebook, so that they do not count towards the upload's size.
// The server drops those of any other, and says what is wrong with one that cannot be read.
async function withoutOutputs(file) {
  if (!/\.ipynb$/i.test(file.name) || file.size < LARGE_NOTEBOOK) return file;
  try {
    const notebook = JSON.parse(await file.text());
    for (const cell of notebook.cells) Object.assign(cell, { outputs: [], attachments: {} });
    return new File([JSON.stringify(notebook)], file.name, { lastModified: file.lastModified });
  } catch {
    return file;
  }
}

// Yields each file below a folder as { path, entry }.
// A folder that cannot be read, or holds installed packages, is yielded itself with no entry.
async function* walk(folder, tests, isTop = true) {
  const path = `${folder.fullPath.slice(1)}/`;
  const entries = await entriesOf(folder).catch(() => null);
  const isEnvironment = entries?.some((each) => tests.isEnvironmentFile(each.name));
  const holdsPackages = tests.isPackageFolder(folder.name) || isEnvironment;
  if (!entries || (holdsPackages && !isTop)) {
    yield { path, entry: null };
    return;
  }
  for (const entry of entries) {
    if (tests.isClutter(entry.name)) continue;
    if (entry.isDirectory) yield* walk(entry, tests, false);
    else yield { path: path + entry.name, entry };
  }
}

// The files that have been chosen so far. They add up, so that a mapper and a reducer can be
// dropped one after the other.
class PickedFiles {
  constructor(tests) {
    this.tests = tests;
    this.byPath = new Map();
    this.leftOut = new Set();
  }

  // stage1/mapper.py and stage2/mapper.py arrive under one name, so neither replaces the other.
  add(name, file) {
    const differs = (other) => other.size !== file.size || other.lastModified !== file.lastModified;
    let path = name;
    for (let copy = 2; this.byPath.has(path) && differs(this.byPath.get(path)); copy++) {
      path = `upload ${copy}/${name}`;
    }
    this.byPath.set(path, file);
  }

  async addFolder(folder) {
    const found = [];
    for await (const each of walk(folder, this.tests)) found.push(each);
    // Beside scripts, an archive is most likely data or an older version.
    const hasScripts = found.some(({ entry }) => entry && this.tests.isScript(entry.name));
    const isRead = (name) => this.tests.isScript(name) || this.tests.isBuildFile(name);
    const isWanted = hasScripts ? isRead : this.tests.isArchive;
    for (const { path, entry } of found) {
      const file = entry && isWanted(entry.name) ? await fileOf(entry) : null;
      if (file) this.add(path, await withoutOutputs(file));
      else this.leftOut.add(path);
    }
  }

  // Lists what is not sent. Likely code comes first, so that a folder of data does not hide it.
  leftOutPaths() {
    const isCode = (path) => this.tests.isLikelyCode(path.split("/").at(-1));
    const paths = [...this.leftOut];
    return [...paths.filter(isCode), ...paths.filter((path) => !isCode(path))];
  }
}

// Makes a file's line in the list, with its Remove button.
function pickedItem(path, onRemove) {
  const item = document.createElement("li");
  const name = item.appendChild(document.createElement("span"));
  // A long path breaks after a slash, and not within a name.
  for (const part of path.match(/[^/]*\/?/g)) name.append(part, document.createElement("wbr"));
  const remove = item.appendChild(document.createElement("button"));
  Object.assign(remove, { type: "button", className: "link", textContent: "Remove" });
  remove.setAttribute("aria-label", `Remove ${path}`);
  remove.addEventListener("click", onRemove);
  return item;
}

// Names the files that are not sent, to the student and to the server.
function showLeftOut(form, paths, settings) {
  const note = form.querySelector(".left-out");
  const shown = paths.slice(0, MAX_NAMES_SHOWN).join(", ");
  const more = paths.length > MAX_NAMES_SHOWN ? ` and ${paths.length - MAX_NAMES_SHOWN} more` : "";
  note.textContent = `Not sent: ${shown}${more}. Only ${settings.graded} are graded.`;
  note.hidden = !paths.length;
  form.elements.left_out.value = paths.slice(0, settings.maxLeftOut).join("\n");
}

// Lists the picked files, and puts them into the form's file input under their paths.
function showPicked(form, picked, settings) {
  const input = form.querySelector("input[type=file]");
  const list = form.querySelector(".picked");
  const transfer = new DataTransfer();
  let size = 0;
  list.replaceChildren();
  for (const [path, file] of picked.byPath) {
    transfer.items.add(new File([file], path));
    size += file.size;
    const remove = () => {
      picked.byPath.delete(path);
      showPicked(form, picked, settings);
    };
    list.append(pickedItem(path, remove));
  }
  input.files = transfer.files;
  showLeftOut(form, picked.leftOutPaths(), settings);
  const tooLarge = `That is over ${settings.maxBytes / 2 ** 20} MB. Send only the ${settings.noun}s, or drop their folder.`;
  input.setCustomValidity(size > settings.maxBytes ? tooLarge : "");
}

// Takes a drop anywhere on the page: a near miss would otherwise open the file in its place.
function takeDrops(zone, picked, onChange) {
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    // All are read before the first await, after which the browser empties the event.
    const dropped = [...event.dataTransfer.items]
      .filter((item) => item.kind === "file")
      .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    for (const { entry, file } of dropped) {
      if (entry?.isDirectory) await picked.addFolder(entry);
      else picked.add(file.name, await withoutOutputs(file));
    }
    onChange();
  });
}

// Disables the button once the form is sent, and restores it when Back returns to the page.
function submitOnce(form) {
  const button = form.querySelector("button.primary");
  const wasDisabled = button.hasAttribute("disabled");
  form.addEventListener("submit", () => (button.disabled = true));
  window.addEventListener("pageshow", () => (button.disabled = wasDisabled));
}

function enhanceUpload(form) {
  const settings = JSON.parse(form.dataset.upload);
  const picked = new PickedFiles(nameTests(settings));
  const show = () => showPicked(form, picked, settings);
  const input = form.querySelector("input[type=file]");
  input.addEventListener("change", async () => {
    for (const file of [...input.files]) picked.add(file.name, await withoutOutputs(file));
    show();
  });
  takeDrops(form.querySelector(".drop"), picked, show);
  submitOnce(form);
}

document.querySelectorAll("form[data-upload]").forEach(enhanceUpload);
