// Calls to mepat, as calls.py lists them. The secret follows the # of the page's address.

let token = null;
export const useRecords = (own) => (token = own);

// A request is a line of JSON, and then the bytes of its `files`, each a {file, name}.
async function send(name, { files, ...keywords }) {
  const line = JSON.stringify({ ...keywords, files: files?.map((each) => [each.name, each.file.size]) });
  const response = await fetch(`api/${name}`, {
    method: "POST",
    keepalive: name === "edit" && line.length < 10_000, // what is typed as the page closes is saved too
    headers: { "x-mepat-secret": location.hash.slice(1), ...(token && { "x-mepat-records": token }) },
    body: files ? new Blob([line, "\n", ...files.map(({ file }) => file)]) : line,
  }).catch(() => {
    const moved = files ? ", and that the files have not been moved" : "";
    const error = new Error(`mepat did not answer. Check that it is still running${moved}. If you started it again, use the page that it opened.`);
    throw Object.assign(error, { code: "no-answer" });
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  const { error = "mepat failed. Its window shows why; please report this as a fault.", code } = answer;
  throw Object.assign(new Error(error), { code });
}

export const call = async (name, keywords = {}) => (await send(name, keywords)).json();

// A call that gives a file: {name, left_out, blob}.
export async function fileOf(name, keywords) {
  const bytes = new Uint8Array(await (await send(name, keywords)).arrayBuffer());
  const end = bytes.indexOf(10);
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), blob: new Blob([bytes.subarray(end + 1)]) };
}
