// Lists the files in a folder that was dropped or chosen.

// A home folder that is dropped by mistake must not hold the page for minutes.
const MAX_ENTRIES = 50000;

export class FolderTooLargeError extends Error {}

// Lists what a dropped folder holds. A browser gives it in batches.
async function entriesOf(folder) {
  if (folder.children) return [...folder.children.values()];
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return entries;
    entries.push(...batch);
  }
}

// Gives a function that opens an entry as a File. A dropped entry gives what is on disk each time.
export function openerOf(entry) {
  return () => new Promise((done, fail) => entry.file(done, fail));
}

// Turns the flat list that the folder chooser gives into a folder such as a drop gives.
export function folderOf(files) {
  const root = { children: new Map() };
  for (const file of files) {
    let folder = root;
    for (const name of file.webkitRelativePath.split("/").slice(0, -1)) {
      if (!folder.children.has(name)) folder.children.set(name, { name, isDirectory: true, children: new Map() });
      folder = folder.children.get(name);
    }
    folder.children.set(file.name, { name: file.name, file: (done) => done(file) });
  }
  return [...root.children.values()][0];
}

// Lists each file below a folder as { path, name, open }, by path.
// A folder that cannot be read, or holds installed packages, is listed itself, with no `open`.
export async function filesIn(top, rules) {
  const found = [];
  let seen = 0;
  async function walk(folder, path) {
    const entries = await entriesOf(folder).catch(() => null);
    const isEnvironment = entries?.some((each) => rules.isEnvironmentFile(each.name));
    const holdsPackages = rules.isPackageFolder(folder.name) || isEnvironment;
    if (!entries || (holdsPackages && folder !== top)) {
      found.push({ path, name: folder.name, open: null });
      return;
    }
    seen += entries.length;
    if (seen > MAX_ENTRIES) {
      throw new FolderTooLargeError(`${top.name} holds over ${MAX_ENTRIES.toLocaleString("en")} files. Choose a folder inside it.`);
    }
    for (const entry of entries) {
      if (rules.isClutter(entry.name)) continue;
      if (entry.isDirectory) await walk(entry, `${path}${entry.name}/`);
      else found.push({ path: path + entry.name, name: entry.name, open: openerOf(entry) });
    }
  }
  await walk(top, `${top.name}/`);
  return found.sort((one, other) => one.path.localeCompare(other.path, "en", { numeric: true }));
}
