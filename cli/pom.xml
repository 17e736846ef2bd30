<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>muster</groupId>
    <artifactId>muster</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>muster-cli</artifactId>

  <properties>
    <!-- Where the archive will be published; the krew manifest points there. -->
    <cli.download.url>file://${project.build.directory}/dist</cli.download.url>
    <cli.archive>kubectl-mpi-${project.version}.tar.gz</cli.archive>
    <cli.jar>${project.build.directory}/kubectl-mpi.jar</cli.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>muster</groupId>
      <artifactId>muster-crd</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>muster</groupId>
      <artifactId>muster-diagnosis</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-httpclient-jdk</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The plugin is one file, which can be copied anywhere. -->
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${cli.jar}</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/jandex.idx</exclude>
                    <exclude>module-info.class</exclude>
                    <!-- With this list, reading a kubeconfig would load every kind of object there is. -->
                    <exclude>META-INF/services/io.fabric8.kubernetes.api.model.KubernetesResource</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Of the typed model only the core group is used, for the kubeconfig. -->
                  <artifact>io.fabric8:kubernetes-model-*</artifact>
                  <includes>
                    <include>io/fabric8/kubernetes/api/builder/**</include>
                    <include>io/fabric8/kubernetes/api/*.class</include>
                    <include>io/fabric8/kubernetes/api/model/*.class</include>
                    <include>io/fabric8/kubernetes/api/model/runtime/**</include>
                    <include>io/fabric8/kubernetes/internal/**</include>
                    <include>io/fabric8/kubernetes/model/**</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>muster.cli.KubectlMpi</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>dist</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="dist" value="${project.build.directory}/dist"/>
                <concat destfile="${project.build.directory}/kubectl-mpi" binary="true">
                  <file file="src/main/dist/start.sh"/>
                  <file file="${cli.jar}"/>
                </concat>
                <chmod file="${project.build.directory}/kubectl-mpi" perm="755"/>
                <delete dir="${dist}"/>
                <tar destfile="${dist}/${cli.archive}" compression="gzip">
                  <tarfileset dir="${project.build.directory}" includes="kubectl-mpi" filemode="755"/>
                  <tarfileset dir="src/main/resources/muster/cli" includes="kubectl_complete-mpi" filemode="755"/>
                  <tarfileset dir="${project.basedir}/.." includes="LICENSE"/>
                </tar>
                <checksum file="${dist}/${cli.archive}" algorithm="SHA-256" property="sha256"/>
                <copy file="src/main/dist/krew.yaml" tofile="${dist}/mpi.yaml">
                  <filterset>
                    <filter token="VERSION" value="${project.version}"/>
                    <filter token="URI" value="${cli.download.url}/${cli.archive}"/>
                    <filter token="SHA256" value="${sha256}"/>
                  </filterset>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
