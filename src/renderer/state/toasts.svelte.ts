import { toErrorData } from '../../shared/errors.ts';

export interface Toast {
  message: string;
  isError?: boolean;
  action?: { label: string; run: () => void };
}

const TOAST_DURATION_MS = 6000;

class Toasts {
  list: Toast[] = $state.raw([]);

  dismiss(toast: Toast): void {
    this.list = this.list.filter((other) => other !== toast);
  }

  show(toast: Toast): void {
    this.list = [...this.list.filter(({ message }) => message !== toast.message).slice(-2), toast];
    if (!toast.isError) setTimeout(() => this.dismiss(toast), TOAST_DURATION_MS);
  }
}

export const toasts = new Toasts();

export function showToast(message: string, action?: Toast['action']): void {
  toasts.show({ message, action });
}

/**
 * Shows `thrown` in a toast until it is dismissed. All unhandled rejections are routed here, so that no action
 * fails silently.
 */
export function showErrorToast(thrown: unknown): void {
  const { code, message } = toErrorData(thrown);
  if (code !== 'cancelled') toasts.show({ message, isError: true });
}
