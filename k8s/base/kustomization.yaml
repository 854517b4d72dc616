apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tocsin
resources: [namespace.yaml, front.yaml, roles.yaml, network.yaml, gateway, icd9, ingest, ner, relevance, signals, topics]
configMapGenerator:
  - name: tocsin
    envs: [settings.env]
