apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
nameSuffix: -ingest
labels:
  - {pairs: {app.kubernetes.io/component: ingest}, includeSelectors: true}
images:
  - {name: tocsin, newName: tocsin-ingest}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 2Gi}}
