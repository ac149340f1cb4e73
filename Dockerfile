FROM debian:12-slim AS build
WORKDIR /src
COPY scripts/lib/packages.sh scripts/lib/
RUN bash -c 'source scripts/lib/packages.sh && ensure_packages boost "${build_packages[@]}" npm'
COPY . .
RUN scripts/build

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends libfmt9 libspdlog1.10 libsqlite3-0 libssl3 libutf8proc2 libcsv3 \
    libicu72 libminizip1 libpugixml1v5 libqrcodegencpp1 libncursesw6 libseccomp2 ca-certificates \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --home-dir /data --uid 10001 ttt
COPY --from=build /src/build/bin/ttt /src/build/bin/ttt-server /usr/local/bin/
USER ttt
WORKDIR /data
EXPOSE 3339
CMD ["ttt-server"]
