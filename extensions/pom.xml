<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fermata</groupId>
    <artifactId>fermata-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>fermata-extensions</artifactId>
  <packaging>pom</packaging>
  <description>What the extensions share: they are written in Fermata, and tested as machines and as written.</description>

  <modules>
    <module>flow</module>
    <module>reactor</module>
    <module>spring</module>
    <module>temporal</module>
    <module>grpc</module>
    <module>kotlin</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only to build the processor first; javac takes it from the annotation processor path. -->
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-processor</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- The lint asks for "requires transitive org.jspecify", which would force that jar on users. -->
            <arg>-Xlint:-exports</arg>
          </compilerArgs>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.fermata</groupId>
              <artifactId>fermata-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>as-written</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludedGroups>machines,${excluded.tags}</excludedGroups>
              <reportNameSuffix>as-written</reportNameSuffix>
              <systemPropertyVariables>
                <fermata.asWritten>true</fermata.asWritten>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
