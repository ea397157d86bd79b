# The full image has the compiler that SQLite needs where its prebuilt binary cannot be fetched.
FROM node:20-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp && npm install --global --prefix /opt/cinch /tmp/cinch-*.tgz

FROM node:20-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl git openssh-client procps tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data /workspace
COPY --from=build /opt/cinch /opt/cinch
ENV PATH=/opt/cinch/bin:$PATH CINCH_HOME=/data
USER node
WORKDIR /workspace
VOLUME /data
EXPOSE 3080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["curl", "-fsS", "--noproxy", "*", "http://127.0.0.1:3080/api/v1/health"]
# tini passes SIGTERM on, and reaps the processes that commands leave behind.
ENTRYPOINT ["tini", "--", "cinch"]
CMD ["serve", "--host", "0.0.0.0", "--port", "3080", "--no-open"]
