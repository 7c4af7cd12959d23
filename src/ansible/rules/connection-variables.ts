import type { Definition, Host, Inventory } from '../inventory.js';

/** The names, after `ansible_`, that the built-in connection, become and shell plugins of ansible-core 2.20 read. */
const COMMON = `host port user password connection timeout pipelining private_key private_key_file private_key_passphrase host_key_checking
  become become_user become_method become_password become_pass become_exe become_flags python_interpreter shell_type shell_executable
  network_os remote_tmp async_dir group_priority ssh_host ssh_port ssh_user ssh_pass ssh_password ssh_args ssh_common_args ssh_extra_args
  ssh_private_key ssh_private_key_file ssh_private_key_passphrase ssh_executable ssh_pipelining ssh_host_key_checking ssh_retries ssh_timeout
  ssh_transfer_method ssh_use_tty scp_extra_args sftp_extra_args scp_executable sftp_executable sudo_pass sudo_user sudo_exe sudo_flags
  su_pass su_user su_exe su_flags winrm_transport winrm_scheme winrm_server_cert_validation winrm_host winrm_port winrm_user winrm_pass
  winrm_password winrm_path`;
/** Real names that lie close to those, from older releases and from collections. */
const SIMILAR =
  /^ansible_(?:sudo|su|(?:python\d|jython)_interpreter|(?:psrp|doas|dzdo|ksu|sesu|pmrun|pbrun|pfexec|runas|libssh|smb|ssm|lxc|lxd)_.*)$/;
/** Names that people reach for, though they are not close in spelling. */
const MISTAKEN = `username:user user_name:user login:user remote_user:user ssh_username:user pass:password passwd:password user_password:password
  ssh_passwd:password ip:host address:host ssh_key:ssh_private_key_file ssh_key_file:ssh_private_key_file ssh_keyfile:ssh_private_key_file
  key_file:ssh_private_key_file ssh_key_path:ssh_private_key_file private_key_path:private_key_file ssh_private_key_path:ssh_private_key_file
  sudo_password:become_password become_passwd:become_password python_path:python_interpreter interpreter_python:python_interpreter
  ssh_options:ssh_common_args connection_type:connection`;

function prefixed(name: string): string {
  return `ansible_${name}`;
}

export const CONNECTION_VARIABLES: ReadonlySet<string> = new Set(COMMON.split(/\s+/).map(prefixed));

export const MISTAKEN_NAMES: ReadonlyMap<string, string> = new Map(
  MISTAKEN.split(/\s+/).map((pair) => pair.split(':').map(prefixed) as [string, string]),
);

export function isConnectionVariable(name: string): boolean {
  return CONNECTION_VARIABLES.has(name) || SIMILAR.test(name);
}

/** The older name wins where both are set. */
export function addressDefinition(inventory: Inventory, host: Host): Definition | undefined {
  return inventory.variable(host, 'ansible_ssh_host') ?? inventory.variable(host, 'ansible_host');
}
