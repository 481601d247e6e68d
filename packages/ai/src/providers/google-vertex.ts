import type { GoogleAuth } from "google-auth-library";
import { abortable } from "../abortable.ts";
import { describeError, failureOf, ProviderError } from "../failure.ts";
import type { Model, StreamOptions } from "../types.ts";

/** By key file. Each keeps its token until that expires. */
const auths = new Map<string | undefined, GoogleAuth>();

/** Where a Vertex request goes, and the headers that sign it in. With an API key it needs no project. */
export async function vertexTarget(model: Model, { apiKey, headers, env = process.env, signal }: StreamOptions) {
  const signedIn = Object.keys({ ...model.headers, ...headers }).some((name) => name.toLowerCase() === "authorization");
  const location = apiKey ? "global" : env.GOOGLE_CLOUD_LOCATION || "global";
  const base = (model.baseUrl || "https://{location}-aiplatform.googleapis.com").replace(/\/+$/, "");
  const origin = base.replace("{location}-aiplatform.googleapis.com", hostOf(location)).replace("{location}", location);
  const root = /\/v\d\w*(\/|$)/.test(origin) ? origin : `${origin}/v1`;
  if (apiKey) return { baseUrl: root, headers: {} };

  const given = env.GOOGLE_CLOUD_PROJECT || env.GCLOUD_PROJECT;
  const found = signedIn
    ? undefined
    : await abortable(defaultCredentials(env.GOOGLE_APPLICATION_CREDENTIALS, given), signal);
  if (root.includes("/projects/")) return { baseUrl: root, headers: found?.headers };
  const project = given || (await found?.project());
  if (!project) throw new ProviderError("Vertex needs a project; set GOOGLE_CLOUD_PROJECT", { kind: "invalid" });
  return { baseUrl: `${root}/projects/${project}/locations/${location}`, headers: found?.headers };
}

function hostOf(location: string): string {
  if (location === "global") return "aiplatform.googleapis.com";
  return location === "us" || location === "eu"
    ? `aiplatform.${location}.rep.googleapis.com`
    : `${location}-aiplatform.googleapis.com`;
}

async function defaultCredentials(keyFilename: string | undefined, projectId: string | undefined) {
  // The library is CommonJS, so a bundle offers its names only on the default export.
  const { default: library } = await import("google-auth-library");
  const scopes = "https://www.googleapis.com/auth/cloud-platform";
  const auth = auths.get(keyFilename) ?? new library.GoogleAuth({ keyFilename, projectId, scopes });
  try {
    const headers = Object.fromEntries(await auth.getRequestHeaders());
    auths.set(keyFilename, auth);
    // Credentials that name no project are fine; the caller then says which variable to set.
    return { headers, project: () => auth.getProjectId().catch(() => undefined) };
  } catch (error) {
    const advice = "run `gcloud auth application-default login` or set GOOGLE_APPLICATION_CREDENTIALS";
    const kind = failureOf(error).kind === "transient" ? "transient" : "auth";
    throw new ProviderError(`Google's default credentials failed; ${advice}. ${describeError(error)}`, { kind });
  }
}
