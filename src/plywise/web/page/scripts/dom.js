// Builds elements. Children that are strings become text, so no name or comment is ever markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) =>
  svg("svg", { "aria-hidden": true }, svg("use", { href: `icons.svg#${name}` }));

export const option = (value, text = value) => html("option", { value }, text);

/** Fill a fieldset with a radio button for each [value, content]. */
export function offerChoices(fieldset, choices, chosen) {
  const labels = choices.map(([value, content]) => {
    const checked = String(value) === String(chosen);
    const radio = html("input", { type: "radio", name: fieldset.id, value, checked });
    return html("label", {}, radio, html("span", {}, content));
  });
  fieldset.replaceChildren(fieldset.querySelector("legend"), ...labels);
}

export const chosenIn = (fieldset) => fieldset.querySelector(":checked")?.value;

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
