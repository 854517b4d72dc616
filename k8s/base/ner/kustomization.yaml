apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
nameSuffix: -ner
labels:
  - {pairs: {app.kubernetes.io/component: ner}, includeSelectors: true}
images:
  - {name: tocsin, newName: tocsin-ner}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: 100m, memory: 384Mi}, limits: {memory: 2Gi}}
