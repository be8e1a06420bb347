// Tells the upload form's drop zone what to send. The form also works without this file.
// A folder may hold large data, so only what the server would use is sent, and the rest is named.
// The limits and patterns are the server's: see portal/submissions/upload_form.py.

import { someOf } from "./drop_zone/list.js";
import { zoneOf } from "./drop_zone/zone.js";

const LARGE_NOTEBOOK = 2 ** 20;

// Makes the tests that tell what a file or folder is from its name.
export function nameTests(settings) {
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

// Drops the outputs of a large notebook, so that they do not count towards the upload's size.
// The server drops those of any other, and says what is wrong with one that cannot be read.
async function withoutOutputs(file) {
  if (!/\.ipynb$/i.test(file.name) || file.size < LARGE_NOTEBOOK) return file;
  try {
    const notebook = JSON.parse(await file.text());
    for (const cell of notebook.cells) Object.assign(cell, { outputs: [], attachments: {} });
    return new File([JSON.stringify(notebook)], file.name);
  } catch {
    return file;
  }
}

// Chooses among a folder's files. Beside scripts, an archive is most likely data or an old version.
function wantedOf(files, tests) {
  if (!files.some(({ name }) => tests.isScript(name))) return files.filter(({ name }) => tests.isArchive(name));
  return files.filter(({ name }) => tests.isScript(name) || tests.isBuildFile(name));
}

// Puts likely code first, so that a folder of data does not hide it.
function codeFirst(paths, tests) {
  const isCode = (path) => tests.isLikelyCode(path.split("/").at(-1));
  return [...paths.filter(isCode), ...paths.filter((path) => !isCode(path))];
}

function enhanceUpload(form) {
  const settings = JSON.parse(form.dataset.upload);
  const tests = nameTests(settings);
  Object.assign(zoneOf(form.querySelector("[data-drop-zone]")).rules, tests, {
    wanted: (files) => wantedOf(files, tests),
    prepare: withoutOutputs,
    describeLeftOut: (paths) => `Not sent: ${someOf(codeFirst(paths, tests))}. Only ${settings.graded} are graded.`,
  });
  form.addEventListener("drop-zone:change", ({ detail }) => {
    form.elements.left_out.value = codeFirst(detail.leftOut, tests).slice(0, settings.maxLeftOut).join("\n");
  });
}

document.querySelectorAll("form[data-upload]").forEach(enhanceUpload);
