export const getElement = (id) => document.getElementById(id);

// Strings become text nodes, never markup. Children that are null, undefined, false or "" are omitted.
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export async function fetchJson(path, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer. Start it again and retry; nothing on this page is lost.");
  });
  const content = await response.json().catch(() => ({ detail: "The server failed; its terminal has the cause." }));
  if (!response.ok) throw new Error(content.detail);
  return content;
}

// Returns an event listener that shows the error of `handler` in #error.
export const reportErrors = (handler) => async (event) => {
  event?.preventDefault();
  getElement("error").textContent = "";
  try {
    await handler();
  } catch (error) {
    getElement("error").textContent = error.message;
  }
};

export const renderNote = (text) => createElement("div", { className: "muted" }, text);

export const renderButton = (text, handler, properties = {}) =>
  createElement("button", { type: "button", onclick: reportErrors(handler), ...properties }, text);

// Figures are numbered from 1, as users refer to them.
export const renderFigure = ({ thumbnail, caption }, index, ...children) =>
  createElement(
    "figure",
    {},
    createElement("span", { className: "number" }, String(index + 1)),
    thumbnail && createElement("img", { src: thumbnail, alt: `Image ${index + 1}` }),
    createElement("figcaption", {}, ...children, caption),
  );

export const renderMessage = (speaker, text, figures, ...details) =>
  createElement(
    "div",
    { className: `message ${speaker}` },
    figures.length > 0 && createElement("div", { className: "images" }, ...figures),
    text && createElement("div", { className: "text", dir: "auto" }, text),
    ...details,
  );
