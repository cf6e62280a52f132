/**
 * A browser's translator swaps the page's text nodes for nodes of its own. React still holds the old ones, so it would
 * throw when it removes one, and would leave a price or a countdown standing at its old value. So whatever was done to
 * an element's children from outside is undone just before React touches them, and the translator then does them again.
 */
export function surviveTranslation(root: Node): void {
  const edits = new WeakMap<Node, MutationRecord[]>();
  const formerParents = new WeakMap<Node, Node>();
  const parentOf = (node: Node): Node | undefined => node.parentNode ?? formerParents.get(node);

  function remember(records: readonly MutationRecord[]): void {
    for (const { target, removedNodes } of records) {
      for (const node of removedNodes) if (!formerParents.has(node)) formerParents.set(node, target);
    }
    for (const record of records) {
      const element = record.type === "childList" ? record.target : parentOf(record.target);
      if (element) edits.set(element, [...(edits.get(element) ?? []), record]);
    }
  }

  const observer = new MutationObserver(remember);
  observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });

  function undo({ type, target, oldValue, addedNodes, removedNodes, nextSibling }: MutationRecord): void {
    if (type === "characterData") (target as Text).data = oldValue ?? "";
    for (const node of addedNodes) if (node.parentNode === target) (node as ChildNode).remove();
    if (nextSibling?.parentNode === target) (nextSibling as ChildNode).before(...removedNodes);
    else if (target instanceof Element) target.append(...removedNodes);
  }

  /** Wraps one of the DOM's ways to change an element's children. */
  function guarded(change: (...args: unknown[]) => unknown): typeof change {
    return function (this: Node, ...args) {
      remember(observer.takeRecords());
      const element = this instanceof Text ? parentOf(this) : this;
      if (element) {
        edits.get(element)?.reverse().forEach(undo);
        edits.delete(element);
      }
      const result = change.apply(this, args);
      // What the page itself does is not to be undone.
      observer.takeRecords();
      return result;
    };
  }

  for (const name of ["appendChild", "insertBefore", "removeChild", "nodeValue", "textContent"]) {
    const { value, set } = Object.getOwnPropertyDescriptor(Node.prototype, name) as Record<string, () => unknown>;
    Object.defineProperty(Node.prototype, name, set ? { set: guarded(set) } : { value: value && guarded(value) });
  }
}
