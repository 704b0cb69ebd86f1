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

export const quiet = (text: string): HTMLElement => element("span", { className: "quiet" }, [text]);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const PAGE_SIZE = 50;

/** The first items of a list, and a button for more. */
export function pagedList<Item>(items: readonly Item[], first: number, render: (item: Item) => Node): HTMLElement {
  const list = element("ul");
  const more = element("button", { className: "more" });
  const show = (count: number): void => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + count).map(render));
    const left = items.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
  };
  more.onclick = (): void => show(PAGE_SIZE);
  show(first);
  return element("div", {}, [list, more]);
}

/** Whether a text has every word of a query. */
export function matcher(query: string): (text: () => string) => boolean {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  return (text) => {
    const lower = words.length === 0 ? "" : text().toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}
