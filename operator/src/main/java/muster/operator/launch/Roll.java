package muster.operator.launch;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Who is connected to one mpirun, as its own pod sees it. One look there saves a look into each worker. It cannot tell
 * proxies apart that share an address, nor know one whose address is translated on the way.
 *
 * @param connections how many there are, from anywhere
 * @param present the proxies that certainly have one
 */
record Roll(int connections, Set<Proxy> present) {
    static Roll of(Site site, Check check, int port, Collection<Proxy> proxies) {
        List<TcpSocket> sockets = check.connections.stream()
                .filter(socket -> socket.localPort() == port)
                .toList();
        // mpirun starts a proxy on its own host without the shim.
        String own = address(site, site.gang.launcher());
        Set<String> callers = sockets.stream()
                .map(TcpSocket::remoteHost)
                .filter(caller -> !caller.equals(own))
                .collect(Collectors.toSet());
        var byAddress = proxies.stream()
                .filter(proxy -> !proxy.over())
                .collect(Collectors.groupingBy(proxy -> address(site, proxy.host)));
        return new Roll(
                sockets.size(),
                byAddress.entrySet().stream()
                        .filter(group -> callers.contains(group.getKey())
                                && group.getValue().size() == 1)
                        .map(group -> group.getValue().getFirst())
                        .filter(proxy -> !proxy.awaitsStart())
                        .collect(Collectors.toSet()));
    }

    private static String address(Site site, String pod) {
        return site.pod(pod).map(found -> found.place().address()).orElse("");
    }
}
