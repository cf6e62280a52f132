import type { ReactNode } from "react";
import { Dialog } from "../ui/Dialog.tsx";
import { WalletPicker } from "./WalletPicker.tsx";

export function SignInDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  return (
    <Dialog title="Sign in" onClose={onClose}>
      <WalletPicker />
    </Dialog>
  );
}
