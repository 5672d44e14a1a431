// The mouse moves the camera as it does in the viewer.
const DEGREES_A_PIXEL = 0.35;
const ZOOM_A_PIXEL = 1.0012;

interface Camera {
  orbit(yaw: number, pitch: number): unknown;
  pan(right: number, up: number): unknown;
  zoom(factor: number): unknown;
  frame(): unknown;
}

export function steerCamera(surface: HTMLElement, camera: () => Camera | undefined): void {
  let last: PointerEvent | undefined;
  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    last = event;
  };
  surface.onlostpointercapture = () => (last = undefined);
  surface.onpointermove = (event) => {
    if (last?.pointerId !== event.pointerId) return;
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    last = event;
    if (event.buttons === 1 && !event.shiftKey) {
      camera()?.orbit(-right * DEGREES_A_PIXEL, down * DEGREES_A_PIXEL);
    } else {
      camera()?.pan(-right / surface.clientHeight, down / surface.clientHeight);
    }
  };
  surface.onwheel = (event) => {
    event.preventDefault();
    camera()?.zoom(ZOOM_A_PIXEL ** event.deltaY);
  };
  surface.ondblclick = () => camera()?.frame();
  surface.oncontextmenu = (event) => event.preventDefault();
}
