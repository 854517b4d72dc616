# One replica of everything, with Elasticsearch and the model store, all on one node.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tocsin
resources: [../../base, elasticsearch.yaml, models.yaml]
configMapGenerator:
  - name: tocsin
    namespace: tocsin
    behavior: merge
    literals:
      - TOCSIN_INDEX=http://elasticsearch:9200
      - TOCSIN_INDEX_USER=elastic
      - TOCSIN_MODEL_STORE=/models
      - TOCSIN_CONSOLE_URL=http://127.0.0.1:8642
patches:
  - target: {kind: HorizontalPodAutoscaler}
    patch: |
      - {op: replace, path: /spec/minReplicas, value: 1}
      - {op: replace, path: /spec/maxReplicas, value: 2}
  # A ReadWriteOnce volume can be shared by pods on one node, so they all go where Elasticsearch is.
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/affinity
        value:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: elasticsearch}}}
      - {op: add, path: /spec/template/spec/volumes/-, value: {name: models, persistentVolumeClaim: {claimName: tocsin-models}}}
      - {op: add, path: /spec/template/spec/containers/0/volumeMounts/-, value: {name: models, mountPath: /models}}
