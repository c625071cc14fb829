// Messages on a socket do not pass the guard's interception, so a page or a worker may listen but not send.
for (const name of ["WebSocket", "RTCDataChannel"]) {
  const channel = Reflect.get(globalThis, name);
  if (channel) channel.prototype.send = () => {};
}
for (const name of ["WebSocketStream", "WebTransport"]) Reflect.deleteProperty(globalThis, name);
