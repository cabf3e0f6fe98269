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
