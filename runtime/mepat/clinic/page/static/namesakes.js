// A typed name that the records know may be another person's, so the page asks whose it is.

import { counted, element, inWords, today } from "./dom.js";
import { call } from "./server.js";

const told = new Set(); // the names that this tab has given, each with its date

export const testsOf = ({ cases, last_date }) => [counted(cases, "test"), inWords(last_date)].filter(Boolean).join(" · last on ");

const title = element("h2", { id: "namesakes-title" });
const answers = element("form", { method: "dialog", class: "stack" });
const dialog = element("dialog", { id: "namesakes", class: "small", "aria-labelledby": title.id }, title, answers);
document.body.append(dialog);

function askWhich(typed, found, free) {
  const answer = (value, text, attributes) => element("button", { value, ...attributes }, text);
  title.textContent = `Is this the ${typed} whom the records know?`;
  answers.replaceChildren(
    ...found.map((each) => answer(each.name, `Yes: ${each.name}, with ${testsOf(each)}`)),
    answer(free, `No, another person: call them ${free}`),
    answer("", "Cancel", { autofocus: "" }),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

// The name to file `rows` under, or "" if the user cancels. A name that one patient bears is asked about once a day.
export async function meantName(typed, rows) {
  const { found, free } = await call("namesakes", { name: typed });
  const key = (name) => `${today()} ${name.toLowerCase()}`;
  const known = ({ id, name }) => told.has(key(name)) || rows.some((row) => row?.patient_id === id);
  const name = found.length < 2 && found.every(known) ? typed : await askWhich(typed, found, free);
  told.add(key(name));
  return name;
}
