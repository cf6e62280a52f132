export * from "./deploy.ts";
export * from "./records.ts";
