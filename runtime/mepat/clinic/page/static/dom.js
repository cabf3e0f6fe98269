// Building the page. Strings always go in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function announce(message) {
  byId("alert").hidden = !message;
  byId("alert-text").textContent = message;
}

// An event handler whose failure is shown to the user.
export const guarded = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    announce(error.message);
  }
};

export function download(blob, name) {
  const address = URL.createObjectURL(blob);
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listen = (id, event, action) => byId(id).addEventListener(event, guarded(action));

// The second click of a double click would hit whatever has taken the first one's place.
export const onSingleClick = (id, action) => listen(id, "click", (event) => event.detail < 2 && action(event));

// Fills `parent` only if `content` has changed, so that nothing is rebuilt under the user's hands.
export function showOnce(parent, content, children) {
  const key = JSON.stringify(content);
  if (parent.shown !== key) parent.replaceChildren(...children().flat().filter(Boolean));
  parent.shown = key;
}

// Whether the user agrees. `yes` is what the button says.
export function ask(question, yes) {
  byId("question-text").textContent = question;
  byId("question-yes").textContent = yes;
  byId("question").returnValue = "";
  byId("question").showModal();
  return new Promise((resolve) => {
    byId("question").addEventListener("close", ({ target }) => resolve(target.returnValue === "yes"), { once: true });
  });
}

const DATES = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
export const inWords = (date) => (date ? DATES.format(new Date(date)) : "");
export const today = () => new Date().toLocaleDateString("sv");
