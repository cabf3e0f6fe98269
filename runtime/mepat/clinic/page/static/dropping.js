// Files and folders, dropped or chosen, as a list of {file, name} with 2 before 10.

const order = new Intl.Collator("en", { numeric: true });
const CLUTTER = /(^|\/)(\.|~\$|thumbs\.db$|desktop\.ini$)/i;

const tidy = (files) =>
  files.filter(({ name }) => !CLUTTER.test(name)).sort((a, b) => order.compare(a.name, b.name));

async function walk(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) => entry.file(...settle));
    return [{ file, name: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const entries = await new Promise((...settle) => reader.readEntries(...settle));
    if (!entries.length) return found;
    found.push(...(await Promise.all(entries.map(walk))).flat());
  }
}

export async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? walk(entry) : [{ file, name: file.name }];
  });
  return tidy((await Promise.all(found)).flat());
}

export function chosen(input) {
  const files = [...input.files].map((file) => ({ file, name: file.webkitRelativePath || file.name }));
  input.value = "";
  return tidy(files);
}

export const endsIn = (name, suffixes) => suffixes.some((each) => name.toLowerCase().endsWith(each));
