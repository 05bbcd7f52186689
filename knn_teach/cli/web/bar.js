// The bar on every page: where the work is kept, how to take it away, and what Python is doing.
// This follows work.js, and the WORDS and FRONTS of each language, which pages.py writes.

const LONG_LOAD = 60_000; // milliseconds
const LONG_RUN = 20_000;
const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
const WIDGET = "application/vnd.jupyter.widget-view+json";

// Each language but English has its lessons in a folder of its own name.
const path = new URLSearchParams(location.search).get("path") ?? "";
const named = (document.documentElement.lang || path).split(/[-/]/)[0];
const language = Object.hasOwn(FRONTS, named) ? named : "en";
const say = (text) => WORDS[language][text] ?? text;
const isFront = !!document.documentElement.lang;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const bar = Object.assign(document.createElement("div"), { id: "course-bar" });
const notice = add(bar, "div", { role: "status", hidden: true });
const tools = add(bar, "div");

function tell(text = "", button = "", onclick = null) {
  notice.hidden = !text;
  notice.replaceChildren();
  add(notice, "span", { textContent: text });
  if (button) add(notice, "button", { textContent: button, onclick });
}

const openDocument = () => window.jupyterapp?.shell.currentWidget?.context;
const saveOpenDocument = () => openDocument()?.model.dirty && openDocument().save();

async function downloadWork() {
  await saveOpenDocument();
  const files = await savedFiles();
  if (!files.length) return tell(say("You have no work here yet."), say("Close"), () => tell());
  const href = URL.createObjectURL(zipOf(files));
  Object.assign(document.createElement("a"), { href, download: "knn-work.zip" }).click();
}

async function leaveFor(event) {
  event.preventDefault();
  const { href } = event.currentTarget;
  await saveOpenDocument();
  location.href = href;
}

// Beside the open notebook or, on the page of files, in the language's own folder.
const home = language === "en" ? "" : language;
const folder = () => (openDocument() ? path.split("/").slice(0, -1).join("/") : home);

async function modelOf(file) {
  if (file.name.endsWith(".ipynb")) return { type: "notebook", format: "json", content: JSON.parse(await file.text()) };
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(file));
  return { type: "file", format: "base64", content: reader.result.split(",")[1] ?? "" };
}

async function upload(files) {
  const { contents } = window.jupyterapp.serviceManager;
  const has = (path) => contents.get(path, { content: false }).then(() => true, () => false);
  const added = [];
  for (const file of files) {
    const steps = [folder(), ...(file.webkitRelativePath || file.name).split("/")].filter(Boolean);
    const target = steps.join("/");
    if (steps.some((step) => step.startsWith("."))) continue;
    if ((await has(target)) && !confirm(say("Replace the file that is already here?") + `\n${target}`)) continue;
    for (let depth = 1; depth < steps.length; depth++) {
      const parent = steps.slice(0, depth).join("/");
      if (!(await has(parent))) await contents.save(parent, { type: "directory", format: "json" });
    }
    await contents.save(target, await modelOf(file));
    added.push(target);
  }
  const notebook = added.find((each) => each.endsWith(".ipynb"));
  const open = () => window.open(new URL(`notebooks/index.html?path=${encodeURIComponent(notebook)}`, ROOT));
  if (added.length) tell(say("Uploaded:") + ` ${added.join(", ")}`, ...(notebook ? [say("Open the notebook"), open] : [say("Close"), () => tell()]));
}

function addUploader(textContent, kind) {
  const input = add(tools, "input", { type: "file", hidden: true, multiple: true, ...kind });
  input.onchange = () => upload([...input.files]).catch((error) => tell(`${error}`)).finally(() => (input.value = ""));
  add(tools, "button", { textContent, onclick: () => input.click() });
}

// JupyterLite writes its settings into the page just before it starts, and we add this page's.
function addSettings() {
  const element = document.getElementById("jupyter-config-data");
  const observer = new MutationObserver(() => {
    observer.disconnect();
    const config = JSON.parse(element.textContent);
    config.contentsStorageName = STORAGE;
    config.litePluginSettings[KERNEL].loadPyodideOptions.env.KNN_TEACH_LANGUAGE = language;
    if (language === "zh") config.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale: "zh_CN" };
    element.textContent = JSON.stringify(config);
  });
  observer.observe(element, { childList: true });
}

// What a Jupyter server does as it opens a notebook, and JupyterLite does not: join the lines of each
// output. And as in `knn-teach lab`, a widget, which died with its page, leaves its still picture.
function prepareNotebooks(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (...request) => {
    const model = await get(...request);
    if (model.content?.cells) (model.content.metadata ??= {}).language_info ??= { name: "python" }; // or it asks for a kernel
    const outputs = (model.content?.cells ?? []).flatMap((cell) => cell.outputs ?? []);
    for (const { data = {}, metadata } of outputs) {
      if (metadata?.knn_teach) delete data[WIDGET];
      for (const type in data) if (Array.isArray(data[type]) && !type.endsWith("json")) data[type] = data[type].join("");
    }
    return model;
  };
}

function watchPython(app, session) {
  let [timer, isLoading] = [0, false];
  const reload = async () => (await saveOpenDocument(), location.reload());
  function sayFailed() {
    clearTimeout(timer);
    tell(say("Python could not be loaded. Check your connection, and try again. You can still read the lesson, and your work is safe."), say("Try again"), reload);
  }
  function offerRestart() {
    const restart = async () => (await saveOpenDocument(), session.restartKernel());
    tell(say("A cell is still running. If it is in an endless loop, the stop button cannot end it here. Restart Python, which keeps all that you typed, and then run the cells above again."), say("Restart Python"), restart);
  }
  async function load() {
    isLoading = true;
    clearTimeout(timer);
    tell(say("Python is loading, which takes up to a minute the first time. You can start reading."));
    const slow = () => tell(say("Python is still loading. Your connection is slow, or it has failed."), say("Try again"), reload);
    timer = setTimeout(slow, LONG_LOAD);
    // This shows whether every download arrived, and gets the slow imports done while the student reads.
    const code = '[__import__(name) for name in ("pandas", "matplotlib.pyplot", "knn_teach")] and None';
    const reply = await session.session.kernel.requestExecute({ code, store_history: false }).done;
    isLoading = false;
    clearTimeout(timer);
    if (reply.content.status !== "ok") return sayFailed();
    tell(navigator.serviceWorker ? "" : say("Python cannot read or save your files here, because the address does not start with https, or this is a private window."));
    bar.dataset.python = "ready";
  }
  addEventListener("unhandledrejection", (event) => isLoading && !/disposed|[Cc]anceled/.test(event.reason) && sayFailed());
  let wasRestarted = false;
  session.statusChanged.connect((_, status) => {
    if (status === "restarting") [wasRestarted, bar.dataset.python] = [true, ""];
    else if (wasRestarted) (wasRestarted = false), load().catch(() => {});
    if (isLoading || status === "restarting") return;
    clearTimeout(timer);
    if (status === "busy") timer = setTimeout(offerRestart, LONG_RUN);
    else if (notice.textContent.includes(say("Restart Python"))) tell();
  });
  app.commands.commandExecuted.connect((_, { id }) => {
    if (id.includes("interrupt") && !isLoading && session.session.kernel.status === "busy") offerRestart();
  });
  session.ready.then(load).catch(() => {});
}

async function follow(app) {
  prepareNotebooks(app.serviceManager.contents);
  await app.started;
  addUploader(say("Upload files"), {});
  addUploader(say("Upload a folder"), { webkitdirectory: true });
  if (!path.endsWith(".ipynb") || !location.pathname.includes("/notebooks/")) return;
  while (!openDocument()) await new Promise((resume) => setTimeout(resume, 50));
  openDocument().saveState.connect((_, state) => state === "failed" && tell(say("Your work could not be saved in this browser. Download the notebook from the File menu.")));
  watchPython(app, openDocument().sessionContext);
}

add(tools, "span", { textContent: say("Your work is saved in this browser, and nowhere else.") });
add(tools, "button", { textContent: say("Download all my work"), onclick: downloadWork });
if (!isFront) add(tools, "a", { textContent: say("All lessons"), href: new URL(FRONTS[language], ROOT), onclick: leaveFor });
add(tools, "a", { textContent: say("Your files"), href: new URL(`tree/index.html?path=${home}`, ROOT), target: "_blank" });
addEventListener("DOMContentLoaded", () => {
  document.body.append(bar);
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--course-bar", `${bar.offsetHeight}px`);
    dispatchEvent(new Event("resize"));
  }).observe(bar);
});
document.addEventListener("visibilitychange", saveOpenDocument);
if (!isFront) {
  addSettings();
  let app; // JupyterLite announces it by this name, before it opens anything
  Object.defineProperty(window, "jupyterapp", { get: () => app, set: (value) => follow((app = value)) });
}
