export const LOOPBACK = "127.0.0.1";
export const DEFAULT_RPC_PORT = 8545;
export const DEFAULT_RPC_URL = `http://${LOOPBACK}:${DEFAULT_RPC_PORT}`;
export const DEFAULT_PAGE_PORT = 3000;
