apiVersion: apps/v1
kind: Deployment
metadata:
  name: tocsin
spec:
  # The autoscaler sets the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  # Callers look for new pods when a connection is retired, every 30 seconds.
  minReadySeconds: 40
  selector:
    matchLabels: {tocsin/role: server}
  template:
    metadata:
      labels: {tocsin/role: server}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    spec:
      serviceAccountName: tocsin
      # Kubernetes would otherwise set variables such as TOCSIN_HTTP_PORT from the names of Services.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        # The image holds a filled cache, and services add to it, which the read-only root would not allow.
        - name: cache
          image: tocsin
          command: [cp, -R, /opt/tocsin/cache/., /scratch/cache]
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 50m, memory: 32Mi}
            limits: {memory: 256Mi}
          volumeMounts: [{name: scratch, mountPath: /scratch}]
      containers:
        - name: tocsin
          image: tocsin
          command: [tocsin, serve, $(SERVICE)]
          env:
            - name: SERVICE
              valueFrom: {fieldRef: {fieldPath: "metadata.labels['app.kubernetes.io/component']"}}
            - name: TOCSIN_TOKEN
              valueFrom: {secretKeyRef: {name: tocsin, key: token}}
          envFrom:
            - configMapRef: {name: tocsin}
            - secretRef: {name: tocsin-stores}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: health, containerPort: 50052}
            - {name: metrics, containerPort: 9090}
          startupProbe: {grpc: {port: 50052}, periodSeconds: 2, timeoutSeconds: 2, failureThreshold: 90}
          readinessProbe: {grpc: {port: 50052}, periodSeconds: 5, timeoutSeconds: 5}
          livenessProbe: {grpc: {port: 50052}, periodSeconds: 20, timeoutSeconds: 10, failureThreshold: 6}
          securityContext: *confined
          volumeMounts:
            - {name: scratch, mountPath: /scratch}
            - {name: temporary, mountPath: /tmp}
      volumes:
        - {name: scratch, emptyDir: {sizeLimit: 4Gi}}
        - {name: temporary, emptyDir: {sizeLimit: 4Gi}}
