ARG NODE_IMAGE=node:24-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# Packing compiles, and makes package.json's "files" the one list of what ships.
RUN npm pack --silent && tar -xzf drygrade-*.tgz
RUN cp package-lock.json package && cd package && node ../scripts/serve-only.js

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=build /build/package .
# Other containers must reach it, so it starts only with DRYGRADE_API_KEY or --no-auth.
ENV NODE_ENV=production DRYGRADE_HOST=0.0.0.0 DRYGRADE_PORT=8080 DRYGRADE_GRPC_PORT=50051
# The base image's "node" user, as a number so that Kubernetes can check runAsNonRoot.
USER 1000:1000
EXPOSE 8080 50051
HEALTHCHECK --interval=10s --timeout=3s --start-period=20s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + process.env.DRYGRADE_PORT + '/readyz').then((reply) => process.exit(reply.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["node", "/app/dist/src/cli/main.js"]
CMD ["serve"]
