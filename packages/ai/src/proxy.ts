import { ProviderError } from "./failure.ts";

/** The proxy for a URL by the usual variables, in either letter case. */
export function proxyFor(url: URL, env: Record<string, string | undefined>): URL | undefined {
  const read = (name: string) => (env[name.toLowerCase()] || env[name])?.trim();
  const name = (url.protocol === "https:" ? ["HTTPS_PROXY", "HTTP_PROXY"] : ["HTTP_PROXY"]).find(read);
  const value = name && read(name);
  if (!value) return undefined;
  const exceptions = read("NO_PROXY")
    ?.toLowerCase()
    .split(/[\s,]+/);
  if (exceptions?.some((entry) => covers(entry, url))) return undefined;
  const address = value.includes("://") ? value : `http://${value}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  // The value may hold a password, so it is not shown.
  throw new ProviderError(`${name} must be an http:// or https:// URL`, { kind: "invalid" });
}

/** An entry is `*`, an address range, or a host (with its subdomains) and an optional port. */
function covers(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (entry === "*" || entry === host) return true;
  if (entry.includes("/")) return inRange(host, entry);
  const [, name, port] = /^\*?\.?\[?(.+?)\]?(?::(\d+))?$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  return name !== undefined && (host === name || host.endsWith(`.${name}`));
}

function inRange(host: string, range: string): boolean {
  const { BlockList, isIP } = process.getBuiltinModule("node:net");
  const [address = "", bits = ""] = range.split("/");
  const version = isIP(address);
  if (!version || isIP(host) !== version || !/^\d+$/.test(bits) || Number(bits) > (version === 4 ? 32 : 128))
    return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(address, Number(bits), family);
  return list.check(host, family);
}
