// What wasm-bindgen generates from crates/hydrate at build time.
export default function init(options: { module_or_path: Response | Uint8Array }): Promise<unknown>;
export function hydrate(root: HTMLElement, props: string, fetched: Uint8Array): void;
