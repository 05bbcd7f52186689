// A student's work, which JupyterLite keeps in the browser's IndexedDB, as one zip file.

const ROOT = new URL(".", document.currentScript.src);
const STORAGE = `knn-teach ${ROOT.pathname}`; // two sites on one host keep their own

const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function savedFiles() {
  // Opening a database that is not there would make it, and JupyterLite must be the one to do that.
  if (!(await indexedDB.databases()).some(({ name }) => name === STORAGE)) return [];
  const database = await answerTo(indexedDB.open(STORAGE));
  try {
    if (!database.objectStoreNames.contains("files")) return [];
    const files = await answerTo(database.transaction("files").objectStore("files").getAll());
    return files.filter(({ type }) => type !== "directory");
  } finally {
    database.close();
  }
}

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 && 0xedb88320);
  }
  return ~crc >>> 0;
}

// The zip format, with no compression. Its records are little-endian numbers of 2 or 4 bytes.
function zipOf(files) {
  const short = (n) => [n & 255, (n >>> 8) & 255];
  const long = (n) => [...short(n), ...short(n >>> 16)];
  const [VERSION, UTF8_NAMES] = [20, 0x800];
  const [parts, index] = [[], []];
  let offset = 0;
  for (const file of files) {
    const [name, bytes] = [new TextEncoder().encode(file.path), bytesOf(file)];
    const at = new Date(file.last_modified);
    const time = (at.getHours() << 11) | (at.getMinutes() << 5);
    const date = ((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate();
    const facts = [
      ...[VERSION, UTF8_NAMES, 0, time, date].flatMap(short),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = new Uint8Array([...long(0x04034b50), ...facts, ...name]);
    parts.push(header, bytes);
    index.push(...long(0x02014b50), ...short(VERSION), ...facts, ...Array(10).fill(0), ...long(offset), ...name);
    offset += header.length + bytes.length;
  }
  const counts = [0, 0, files.length, files.length].flatMap(short);
  const end = [...long(0x06054b50), ...counts, ...long(index.length), ...long(offset), ...short(0)];
  return new Blob([...parts, new Uint8Array(index), new Uint8Array(end)], { type: "application/zip" });
}
