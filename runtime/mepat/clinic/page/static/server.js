// Calls to mepat. The secret follows the # of the page's address.

async function call(path, body) {
  const sent = body === undefined || body instanceof FormData ? body : JSON.stringify(body);
  const response = await fetch(`api/bundles${path}`, {
    method: sent ? "POST" : "GET",
    headers: { "x-mepat-secret": location.hash.slice(1) },
    body: sent,
  }).catch(() => {
    throw new Error(
      "mepat did not answer. Check that its window is still open, and that the file has not been moved or changed.",
    );
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  const { error = "mepat failed. Its window shows why; please report this as a fault.", code, setting } = answer;
  throw Object.assign(new Error(error), { code, setting });
}

function formOf(files, fields = {}, outlines = []) {
  const form = new FormData();
  for (const { file, name } of files) form.append("file", file, name);
  form.append("fields", JSON.stringify(fields));
  outlines.forEach((outline, index) => outline && form.append(`outline${index}`, outline));
  return form;
}

const json = async (path, body) => (await call(path, body)).json();

export const listBundles = () => json("");
export const openBundle = (file) => json("", formOf([file]));
export const pairsByName = (bundle, names) => json(`/${bundle.digest}/pairs`, names);
export const run = (bundle, item) =>
  json(`/${bundle.digest}/run`, formOf(item.files, item.fields, item.drawn));
export const canvases = (bundle, item) =>
  json(`/${bundle.digest}/canvases`, formOf(item.files, item.fields));
export const report = async (bundle, cases) => (await call(`/${bundle.digest}/export/report`, cases)).text();
export const exported = async (bundle, kind, cases) =>
  (await call(`/${bundle.digest}/export/${kind}`, cases)).blob();
