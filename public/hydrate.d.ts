// What wasm-bindgen generates from crates/hydrate at build time.
export default function init(options: { module_or_path: URL }): Promise<unknown>;
export function hydrate(root: HTMLElement, atlas: Uint8Array, address: string): void;
export function hydrate_search(root: HTMLElement, clubs: Uint8Array): void;
