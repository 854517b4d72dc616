# Two or more replicas of everything, on your own Elasticsearch and object store. Edit settings.env and stores.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tocsin
resources: [../../base, stores.yaml]
configMapGenerator:
  - {name: tocsin, namespace: tocsin, behavior: merge, envs: [settings.env]}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/topologySpreadConstraints
        value:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
            labelSelector: {matchLabels: {tocsin/role: server}}
            matchLabelKeys: [app.kubernetes.io/component]
