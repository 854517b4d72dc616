apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
nameSuffix: -gateway
labels:
  - {pairs: {app.kubernetes.io/component: gateway}, includeSelectors: true}
images:
  - {name: tocsin, newName: tocsin-gateway}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 2Gi}}
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: tocsin}
      spec:
        template:
          spec:
            containers:
              - name: tocsin
                ports:
                  - {name: front-http, containerPort: 8642}
                  - {name: front-grpc, containerPort: 8643}
                env:
                  - {name: TOCSIN_HOST, value: 0.0.0.0}
                  - {name: TOCSIN_HTTP_PORT, value: "8642"}
                  - {name: TOCSIN_GRPC_PORT, value: "8643"}
                  - name: TOCSIN_ADMIN_KEY
                    valueFrom: {secretKeyRef: {name: tocsin, key: admin-key}}
                  - name: TOCSIN_PROXY_SECRET
                    valueFrom: {secretKeyRef: {name: tocsin, key: proxy-secret, optional: true}}
                  # For commands that an operator runs in this pod.
                  - {name: TOCSIN_SERVER, value: "127.0.0.1:8643"}
                  - {name: TOCSIN_KEY, value: $(TOCSIN_ADMIN_KEY)}
