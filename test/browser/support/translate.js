/* global document, NodeFilter, Text */
// What Chrome's translation does to a page, and goes on doing as it changes: it joins neighbouring text nodes, and puts
// each run of text in two <font> elements of its own. This translator leaves the words as they are.
function translate() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const parents = new Set();
  while (walker.nextNode()) parents.add(walker.currentNode.parentElement);
  for (const parent of parents) {
    if (parent.closest("font, textarea, option, svg")) continue;
    parent.normalize();
    for (const text of [...parent.childNodes].filter((node) => node instanceof Text)) {
      const [outer, inner] = [document.createElement("font"), document.createElement("font")];
      inner.append(text.data);
      outer.append(inner);
      text.replaceWith(outer);
    }
  }
}

setInterval(() => document.body && translate(), 50);
