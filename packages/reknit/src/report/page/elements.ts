/// <reference lib="dom" />

type Child = Node | string;

/** Strings become text nodes, which is what keeps a module's names from being read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  children: readonly Child[] = [],
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children) node.append(child);
  return node;
}

export function shape(
  tag: string,
  attributes: Record<string, string | number>,
  children: readonly Child[] = [],
): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children) node.append(child);
  return node;
}

const PAGE_SIZE = 200;

/** Shows the first items of a long list, and a button for more. */
export function fillInPages<Item>(
  parent: HTMLElement,
  more: HTMLButtonElement,
  items: readonly Item[],
  render: (item: Item) => Node,
): void {
  let shown = 0;
  more.onclick = (): void => {
    parent.append(...items.slice(shown, shown + PAGE_SIZE).map(render));
    shown += PAGE_SIZE;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${items.length - shown} left)`;
  };
  parent.replaceChildren();
  more.click();
}
