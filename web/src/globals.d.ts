/** The worker's bundled code, which build.ts puts in. */
declare const WORKER_SOURCE: string;

declare module "*.md" {
  const text: string;
  export default text;
}
