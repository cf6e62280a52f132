// What MetaMask's content script does: its real provider, over a stream to the wallet behind it.
import { initializeProvider } from "@metamask/providers";
import { Duplex } from "readable-stream";

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'%3E%3Ccircle cx='1' cy='1' r='1' fill='orange'/%3E%3C/svg%3E";

globalThis.installWallet = ({ name, rdns, uuid, announces }) => {
  const stream = new Duplex({
    objectMode: true,
    read() {},
    write(request, _encoding, done) {
      globalThis[`ask ${rdns}`](request).then((response) => stream.push(response));
      done();
    },
  });
  globalThis[`notify ${rdns}`] = (notification) => stream.push(notification);
  const providerInfo = announces ? { name, rdns, icon: ICON, uuid } : undefined;
  initializeProvider({
    connectionStream: stream,
    providerInfo,
    shouldSendMetadata: false,
    shouldAnnounceCaip294: false,
  });
};
