apiVersion: v1
kind: ConfigMap
metadata:
  name: edge-hosts-conf
  namespace: kubean-system
data:
  hosts.yml: |
    all:
      hosts:
        edge1: { ansible_host: 10.20.0.11 }
        edge2: { ansible_host: 10.20.0.12 }
        edge3: { ansible_host: 10.20.0.13 }
      children:
        kube_control_plane:
          hosts:
            edge1:
        etcd:
          hosts:
            edge1:
            edge2:
            edge3
        kube_node:
          hosts:
            edge2:
            edge3:
