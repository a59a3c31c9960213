"""This computer's names and addresses on the local network."""

import ipaddress
import socket

# Reserved for documentation, so it is routed like any distant address and belongs to nobody.
DISTANT_ADDRESS = ("192.0.2.1", 9)


def lan_address() -> str | None:
    """The address that others on the network can reach, or None without a network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(DISTANT_ADDRESS)  # for UDP this only consults the routing table: nothing is sent
        except OSError:
            return None
        return str(probe.getsockname()[0])


def parse_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = parse_address(host)
    return address.is_loopback if address else host == "localhost" or host.endswith(".localhost")


def is_wildcard(host: str) -> bool:
    address = parse_address(host)
    return address is not None and address.is_unspecified


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def own_hosts(listen_host: str) -> list[str]:
    """The ALLOWED_HOSTS patterns by which a server that listens on `listen_host` is reached."""
    hosts = [".localhost", "127.0.0.1", "[::1]", in_url(listen_host)]
    if is_loopback(listen_host):
        return hosts
    # A laptop's address changes with the network. No domain ends in a number, so these match IPv4 addresses alone.
    return [*hosts, socket.gethostname(), ".local", *(f".{byte}" for byte in range(256))]
