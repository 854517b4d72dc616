apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
nameSuffix: -signals
labels:
  - {pairs: {app.kubernetes.io/component: signals}, includeSelectors: true}
images:
  - {name: tocsin, newName: tocsin-signals}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: 100m, memory: 384Mi}, limits: {memory: 3Gi}}
      - op: add
        path: /spec/template/spec/containers/0/envFrom/-
        value: {secretRef: {name: tocsin-mail, optional: true}}
