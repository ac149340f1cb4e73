// A worker that does nothing but tick. A hidden tab's own timers may fire only once a minute, and a worker's keep time.
setInterval(() => postMessage(0), 100);
