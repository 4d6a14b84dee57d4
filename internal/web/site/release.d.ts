declare const RELEASE: { hash: string; files: string[] };
