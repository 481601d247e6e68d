import { renderToString } from "ink";
import { createElement, type FunctionComponent } from "react";

const last = new Map<unknown, { key: string; rows: string[] }>();

/** The rows that ink lays out for a component. It runs again only when the props, which are plain data, change. */
export function draw<Props extends { width: number }>(component: FunctionComponent<Props>, props: Props): string[] {
  const key = JSON.stringify(props);
  const known = last.get(component);
  if (known?.key === key) return known.rows;
  const text = renderToString(createElement(component, props), { columns: props.width });
  const rows = text === "" ? [] : text.split("\n");
  last.set(component, { key, rows });
  return rows;
}
